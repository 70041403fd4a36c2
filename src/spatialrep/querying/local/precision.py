"""Half precision on a processor that lacks instructions for it, where it is six times slower."""

from functools import partial

import torch
from torch.nn.functional import linear

ROWS_AT_A_TIME = 256  # of a matrix, so that they stay in the processor's cache


def working_type(tensor: torch.Tensor) -> torch.dtype:
    """The type in which to multiply: the tensor's own, unless float32 is quicker."""
    native = {
        torch.bfloat16: ("avx512_bf16", "amx_bf16", "bf16"),
        torch.float16: ("avx512_fp16", "amx_fp16", "fp16_arith"),
    }.get(tensor.dtype)
    if not (native and tensor.is_cpu) or any(map(torch.cpu.get_capabilities().get, native)):
        return tensor.dtype
    return torch.float32


def widen_products(network: torch.nn.Module) -> None:
    """Multiply in `working_type`. Weights stay narrow, and each result is rounded as before."""
    for module in network.modules():
        if type(module) is torch.nn.Linear and working_type(module.weight) != module.weight.dtype:
            module.forward = partial(_in_float32, module)  # type: ignore[method-assign]


def _in_float32(layer: torch.nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    wide = inputs.float()
    parts = [linear(wide, rows.float()) for rows in torch.split(layer.weight, ROWS_AT_A_TIME)]
    product = torch.cat(parts, dim=-1)
    return (product if layer.bias is None else product + layer.bias).to(inputs.dtype)
