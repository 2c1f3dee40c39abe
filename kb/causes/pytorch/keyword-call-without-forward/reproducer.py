"""A module without a forward method is called with a keyword."""
# needs: torch>=1.7

import torch

FIXED = False


class Net(torch.nn.Module):
    if FIXED:

        def forward(self, x, mask=None):
            return x

    else:

        def foward(self, x, mask=None):
            return x


Net()(torch.ones(2), mask=None)  # fails here
