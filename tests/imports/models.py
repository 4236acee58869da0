"""Well-known models at their real sizes, built from configs on the meta device.

Each function returns a module, its example inputs and its keyword inputs.
"""

import functools

import diffusers
import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode


def on_meta(build):
    @functools.wraps(build)
    def built(*args, **kwargs):
        with torch.device("meta"):
            module, inputs, keywords = build(*args, **kwargs)
        return module.eval(), inputs, keywords

    return built


def ids(*shape):
    return torch.zeros(shape, dtype=torch.long)


def half(*shape):
    return torch.zeros(shape, dtype=torch.bfloat16)


@on_meta
def causal_lm(config, tokens, attention="sdpa", **keywords):
    module = transformers.AutoModelForCausalLM.from_config(
        config, attn_implementation=attention, dtype=torch.bfloat16
    )
    return module, (ids(1, tokens),), keywords


def llama(attention="sdpa", **keywords):
    config = transformers.LlamaConfig(
        hidden_size=4096,
        intermediate_size=14336,
        num_hidden_layers=32,
        num_attention_heads=32,
        num_key_value_heads=8,
        vocab_size=128256,
    )
    return causal_lm(config, 2048, attention, **keywords)


@on_meta
def whisper():
    config = transformers.WhisperConfig(
        d_model=1280,
        encoder_layers=32,
        encoder_attention_heads=20,
        encoder_ffn_dim=5120,
        num_mel_bins=128,
        decoder_layers=1,
        decoder_attention_heads=20,
    )
    return transformers.WhisperModel(config).encoder, (torch.zeros(1, 128, 3000),), {}


@on_meta
def resnet50():
    module = transformers.ResNetForImageClassification(transformers.ResNetConfig(num_labels=1000))
    return module, (torch.zeros(1, 3, 224, 224),), {}


@on_meta
def vit():
    module = transformers.ViTForImageClassification(transformers.ViTConfig(num_labels=1000))
    return module, (torch.zeros(1, 3, 224, 224),), {}


@on_meta
def dit():
    module = diffusers.DiTTransformer2DModel(out_channels=8)
    return module, (torch.zeros(1, 4, 32, 32),), {"timestep": ids(1), "class_labels": ids(1)}


@on_meta
def flux():
    keywords = {
        "encoder_hidden_states": half(1, 512, 4096),
        "pooled_projections": half(1, 768),
        "timestep": half(1),
        "img_ids": half(4096, 3),
        "txt_ids": half(512, 3),
    }
    return diffusers.FluxTransformer2DModel().bfloat16(), (half(1, 4096, 64),), keywords


MODELS = {
    "llama": functools.partial(llama, logits_to_keep=1),
    "llama-eager": functools.partial(llama, "eager", logits_to_keep=1),
    "whisper": whisper,
    "resnet50": resnet50,
    "vit": vit,
    "dit": dit,
    "flux": flux,
}


class Function(torch.nn.Module):
    """A function of the inputs and then of some weights, which are given by their shapes."""

    def __init__(self, function, *shapes):
        super().__init__()
        self.function = function
        self.weights = torch.nn.ParameterList(torch.ones(shape) for shape in shapes)

    def forward(self, *inputs):
        return self.function(*inputs, *self.weights)


def counted_flops(module, inputs, keywords):
    with FlopCounterMode(display=False) as counter:
        module(*inputs, **keywords)
    return counter.get_total_flops()
