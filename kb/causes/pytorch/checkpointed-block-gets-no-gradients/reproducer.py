"""A block is checkpointed on an input that needs no gradient. The warning is turned into an error."""
# needs: torch>=1.11

import warnings

import torch
from torch.utils.checkpoint import checkpoint

FIXED = False

warnings.filterwarnings("error", category=UserWarning, module="torch.utils.checkpoint")
block = torch.nn.Linear(4, 4)
options = {"use_reentrant": False} if FIXED else {"use_reentrant": True}
checkpoint(block, torch.ones(2, 4), **options)  # fails here
