import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

embedding = nn.Embedding(50, 16).requires_grad_(False)
adapter, head = nn.Linear(16, 16), nn.Linear(16, 2)
optimizer = torch.optim.AdamW([*adapter.parameters(), *head.parameters()], lr=1e-2)
tokens, labels = torch.randint(0, 50, (32,)), torch.randint(0, 2, (32,))
for epoch in range(1, 6):
    hidden = checkpoint(adapter, embedding(tokens), use_reentrant=True)
    loss = nn.functional.cross_entropy(head(hidden), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    print(f"Epoch {epoch}/5  loss {loss.item():.4f}", flush=True)
torch.save(adapter.state_dict(), "adapter.pt")
print("Training complete, saved adapter.pt")
