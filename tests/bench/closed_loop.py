"""Measures this computer's device, calibrates it, and predicts transformers that were not timed."""

import statistics
import tempfile
import time
import warnings
from pathlib import Path

import ridgesim
import torch
from torch import nn
from torch.nn import functional

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
SCALE, TYPE = (4, torch.bfloat16) if DEVICE == "cuda" else (1, torch.float32)
# The layers, the width, the batch and the tokens. `measure` times none of these shapes.
MODELS = [(4, 768, 2, 384), (6, 384, 8, 160), (2, 1280, 1, 640)]


class Layer(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.first, self.second = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)

    def forward(self, x):
        heads = self.qkv(self.first(x)).unflatten(-1, (3, -1, 64)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*heads, is_causal=True)
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.down(functional.gelu(self.up(self.second(x))))


@torch.no_grad()
def seconds(model, x):
    start = time.perf_counter()
    model(x).sum().item()
    return time.perf_counter() - start


def error_on(machine, layers, width, batch, tokens):
    model = nn.Sequential(*(Layer(SCALE * width) for _ in range(layers))).to(DEVICE, TYPE).eval()
    x = torch.randn(batch, SCALE * tokens, SCALE * width, device=DEVICE, dtype=TYPE)
    keys = {"chips": 1, "software": "torch" if DEVICE == "cuda" else "torch-cpu"}
    predicted = ridgesim.run(machine, ridgesim.Workload.from_torch(model, (x,)), keys).time_s
    return predicted / statistics.median(seconds(model, x) for _ in range(15)) - 1


warnings.simplefilter("ignore", ridgesim.SimulationWarning)
with tempfile.TemporaryDirectory() as folder:
    table, fitted = Path(folder, "measured.csv"), Path(folder, "fitted.yaml")
    device = ridgesim.measure(table).attrs["device"]
    fitted.write_text(ridgesim.calibrate(table).yaml)
    errors = [error_on(fitted, *shape) for shape in MODELS]
worst = max(map(abs, errors))
print(
    f"| Measure {device}, calibrate, and predict three imported transformers "
    f"({', '.join(f'{error:+.0%}' for error in errors)}): the worst error | {worst:.0%} | "
    f"20%{', missed' * (worst > 0.2)} |"
)
