"""Usage: run_notebook.py CELLS NOTEBOOK [POSITION ...]. Runs those cells in that order, as a person at Jupyter does."""

import signal
import sys
import threading
from pathlib import Path

import nbformat
from nbclient import NotebookClient

source, target, *order = sys.argv[1:]
cells = [nbformat.v4.new_code_cell(text.strip()) for text in Path(source).read_text().split("# %%\n")]
notebook = nbformat.v4.new_notebook(
    cells=cells, metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}}
)
if order:
    client = NotebookClient(notebook, allow_errors=True, record_timing=False)
    with client.setup_kernel():
        for count, position in enumerate(order, 1):
            # A position such as 3! is interrupted.
            if position.endswith("!"):
                threading.Timer(4, client.km.provisioner.process.send_signal, [signal.SIGINT]).start()
            index = int(position.rstrip("!")) - 1
            client.execute_cell(cells[index], index, execution_count=count)
nbformat.write(notebook, target)
