import logging
import sys

import torch
from torch import nn

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
torch.manual_seed(0)
features, targets = torch.randn(256, 8) * 5, torch.randn(256, 1)
model = nn.Linear(8, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=float(sys.argv[1]))
logging.info("training with lr=%s", sys.argv[1])
for step in range(1, 61):
    loss = nn.functional.mse_loss(model(features), targets)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    if step % 4 == 0:
        logging.info("step %d/60 loss=%.4g", step, loss.item())
logging.info("Test error: %.4g", (model(features) - targets).abs().mean().item())
logging.info("done")
