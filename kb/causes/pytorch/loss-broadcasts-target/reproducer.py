"""An output of shape [N, 1] meets a target of shape [N]. The warning is turned into an error."""
# needs: torch>=1.3

import warnings

import torch

FIXED = False

output, target = torch.ones(8, 1), torch.ones(8)
warnings.simplefilter("error", UserWarning)
torch.nn.functional.mse_loss(output.squeeze(-1) if FIXED else output, target)  # fails here
