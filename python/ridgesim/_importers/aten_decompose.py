"""Has torch spell one aten operator in simpler ones, which covers the long tail of operators."""

import functools
from typing import Any

import torch
from torch._decomp import core_aten_decompositions, decomposition_table
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils._pytree import tree_flatten, tree_unflatten

from .graph import UnsupportedError
from .operators import UNKNOWN


@functools.cache
def _decompositions() -> dict[Any, Any]:
    return {**decomposition_table, **core_aten_decompositions()}


def decomposed(target: Any, args: Any, kwargs: Any) -> Any:
    """A graph module whose inputs are the tensors among the arguments, which are on `meta`."""
    leaves, structure = tree_flatten([args, kwargs])

    def spelled(*tensors: Any) -> Any:
        given = iter(tensors)
        own = [next(given) if isinstance(leaf, torch.Tensor) else leaf for leaf in leaves]
        own_args, own_kwargs = tree_unflatten(own, structure)
        result = target.decompose(*own_args, **own_kwargs)
        if result is NotImplemented:
            result = _decompositions()[target](*own_args, **own_kwargs)
        # A named tuple would be traced as a call of its class.
        return tuple(result) if isinstance(result, tuple) else result

    try:
        return make_fx(spelled)(*(leaf for leaf in leaves if isinstance(leaf, torch.Tensor)))
    except Exception as error:
        raise UnsupportedError(UNKNOWN) from error
