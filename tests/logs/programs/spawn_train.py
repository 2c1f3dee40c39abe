import torch
import torch.distributed as dist
import torch.multiprocessing as mp


def embed(table, rank):
    return table(torch.tensor([3, 99 + rank]))


def worker(rank, world_size):
    dist.init_process_group("gloo", init_method="tcp://127.0.0.1:29511", rank=rank, world_size=world_size)
    print(f"worker {rank} of {world_size} is ready", flush=True)
    total = embed(torch.nn.Embedding(100, 8), rank).sum().detach()
    dist.all_reduce(total)
    dist.destroy_process_group()


if __name__ == "__main__":
    mp.spawn(worker, args=(2,), nprocs=2)
