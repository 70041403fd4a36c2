# The default study. README.md in this folder lists every key.
models:
  # The five models of Wu & Deng (2025), as the maps that the paper prints.
  - {name: GPT-4, published: wu_deng_2025}
  - {name: GPT-3.5-Turbo, published: wu_deng_2025}
  - {name: Qwen-Turbo, published: wu_deng_2025}
  - {name: ZhipuAI, published: wu_deng_2025}
  - {name: Llama3-8B, published: wu_deng_2025}

  # Their replies are in resources/recorded_replies/. Change a prompt or a setting and they are run.
  - name: SmolLM2-360M
    local: HuggingFaceTB/SmolLM2-360M-Instruct
    revision: a10cc1512eabd3dde888204e902eca88bddb4951
    params: {max_tokens: 200}
    conditions: [paper, grammatical]
  - name: SmolLM2-1.7B
    local: HuggingFaceTB/SmolLM2-1.7B-Instruct
    revision: 31b70e2e869a7173562077fd711b654946d38674
    batch_size: 24
    conditions: [completion]
    temperatures: [0]
  - name: SmolLM3-3B
    local: HuggingFaceTB/SmolLM3-3B
    revision: fcdab600285a1a9288ed2b08a38e2499bb9cca79
    params: {max_tokens: 800, dtype: bfloat16, chat_template_kwargs: {enable_thinking: false}}
    batch_size: 64
    conditions: [paper, grammatical, explicit]
    temperatures: [0]
  - name: Granite-3.3-2B
    local: ibm-granite/granite-3.3-2b-instruct
    revision: 707f574c62054322f6b5b04b6d075f0a8f05e0f0
    params: {max_tokens: 600}
    batch_size: 56
    conditions: [paper, paraphrased]
    temperatures: [0]

  # Add your own here, for example:
  # - {name: gpt-5.4-mini, api: openai/gpt-5.4-mini, params: {max_tokens: 512, reasoning_effort: none}}

temperatures: [0, 0.5, 1]
conditions: [paper]
