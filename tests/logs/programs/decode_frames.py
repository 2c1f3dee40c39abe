import ctypes
import threading

import torch


def read_frame(address):
    return torch.frombuffer(bytearray(ctypes.string_at(address, 64)), dtype=torch.uint8)


def main():
    threading.Thread(target=threading.Event().wait, name="heartbeat", daemon=True).start()
    frame = ctypes.create_string_buffer(64)
    for index, address in enumerate([ctypes.addressof(frame)] * 3 + [8]):
        print(f"frame {index}: {read_frame(address).sum()}", flush=True)


main()
