import sys
import time

import lightning
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

MODE = sys.argv[1]


class Classifier(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.net = nn.Sequential(nn.Linear(12, 24), nn.ReLU(), nn.Linear(24, 3))

    def training_step(self, batch, _):
        features, labels = batch
        time.sleep(0.1)
        loss = nn.functional.cross_entropy(self.net(features), labels)
        self.log("train_loss", loss, prog_bar=True)
        return loss

    def on_train_epoch_end(self):
        if MODE == "fail" and self.current_epoch == 1:
            self.weights = self.net[0].weight.numpy()

    def test_step(self, batch, _):
        features, labels = batch
        self.log("test_error", (self.net(features).argmax(1) != labels).float().mean())

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters())


loader = DataLoader(TensorDataset(torch.randn(64, 12), torch.randint(0, 3, (64,))), batch_size=16, pin_memory=True)
trainer = lightning.Trainer(
    max_epochs=500 if MODE == "long" else 3,
    precision="16-mixed",
    callbacks=[lightning.pytorch.callbacks.TQDMProgressBar()],
)
model = Classifier()
trainer.fit(model, loader, loader)
trainer.test(model, loader)
