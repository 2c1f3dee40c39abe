import torch


def masked_mean(hidden, mask):
    return (hidden * mask).sum(1) / mask.sum(1)


def project(hidden, weight):
    return hidden @ weight


def flatten_heads(hidden):
    return hidden.transpose(1, 2).view(len(hidden), -1)


def normalise(hidden):
    return torch.nn.functional.softmax(hidden)
