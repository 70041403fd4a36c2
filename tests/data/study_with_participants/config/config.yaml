models:
  - name: simulated
    api: openai/simulated
    api_base: http://127.0.0.1:39457/v1
    api_key_env: NEVER_SET_KEY # so a miss in the cache fails before any request
    params: {max_tokens: 100, extra_headers: {X-Team: simulated-team}}
    price: {input: 10, output: 20}
    conditions: [small, reworded]
  - {name: pilot, replies: pilot.csv}

temperatures: [0]
custom_conditions:
  small:
    grid_size: 3
    generation_pairs: [[computer, ring]]
    rating_pairs: [[computer, ring]]
    relations: [above, left]
  reworded:
    based_on: small
    wording: {left: to the left of}
    paraphrases:
      - {generation_pairs: [[apple, fish]], rating_pairs: [[apple, fish]]}
      - {generation_pairs: [[book, pen]], rating_pairs: [[book, pen]]}
  for_people:
    generation_pairs: [[computer, ring]]
    rating_pairs: [[computer, ring]]
    relations: [above]
contrasts:
  - {name: rewording, plus: [reworded], minus: [small]}
baselines:
  - {name: simulated_lab, trials: lab.csv}
coding:
  review: filled.xlsx
