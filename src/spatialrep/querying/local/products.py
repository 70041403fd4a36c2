"""How a processor multiplies by a model's weights, which is nearly all of a local run's time."""

from functools import partial
from typing import Any

import torch
from torch.nn.functional import linear

ROWS_AT_A_TIME = 256  # of a matrix, so that they stay in the processor's cache


def working_type(tensor: torch.Tensor) -> torch.dtype:
    """The tensor's own type, or float32 where the processor would be six times slower in that."""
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


@torch.no_grad()
def arrange_weights(network: Any, batch_size: int) -> None:
    """Store each matrix in the order in which oneDNN reads it, in place of redoing that each step.

    It is then of use only to its layer's `forward`, so a layer that is not called is left alone.
    """
    has_onednn = torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    if not (
        has_onednn and torch.cpu.get_capabilities().get("avx2") and network.device.type == "cpu"
    ):
        return
    called: list[torch.nn.Module] = []
    with torch.nn.modules.module.register_module_forward_pre_hook(lambda m, _: called.append(m)):
        network(input_ids=torch.tensor([[0]]), use_cache=False)
    layers = {
        module
        for module in called
        if type(module) is torch.nn.Linear
        and not module.weight.is_mkldnn
        and module.weight.dtype == working_type(module.weight) != torch.float16
    }
    # Any parameter that still lay in the weights' file would keep all of that file in memory.
    for module in network.modules() if layers else ():
        for own in module.parameters(recurse=False):
            if module not in layers or own is not module.weight:
                own.data = own.data.clone()
    for layer in (module for module in network.modules() if module in layers):
        weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), batch_size)
        layer.weight = torch.nn.Parameter(weight, requires_grad=False)
        layer.forward = partial(_by_arranged, layer)


def _by_arranged(layer: torch.nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    product: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
        inputs, layer.weight, layer.bias, "none", [], ""
    )
    return product
