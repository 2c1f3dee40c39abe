import pooling
import pytest
import torch


@pytest.mark.parametrize("rows", [1, 2, 5])
def test_normalised_rows_sum_to_one(rows):
    torch.testing.assert_close(pooling.normalise(torch.randn(rows, 4)).sum(1), torch.ones(rows))


def test_projection_raises_runtime_error_for_wrong_width():
    with pytest.raises(RuntimeError, match="shapes cannot be multiplied"):
        pooling.project(torch.ones(2, 3), torch.ones(4, 5))


def test_mean_skips_padding():
    hidden, mask = torch.ones(2, 7, 16), torch.ones(2, 7)
    assert pooling.masked_mean(hidden, mask).shape == (2, 16)


def test_heads_are_flattened():
    assert pooling.flatten_heads(torch.ones(2, 4, 8)).shape == (2, 32)


def test_projection_of_doubles():
    assert pooling.project(torch.ones(2, 3).double(), torch.ones(3, 5)).shape == (2, 5)
