"""Run a notebook in a kernel of this Python, for `build --run`."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from lifekit.formats.files import write_whole
from lifekit_classroom.teacher.course.stubs import as_bytes
from lifekit_classroom.teacher.course.syllabus import read_notebook

_LONGEST_SOCKET = 100  # Bytes in its path. macOS allows 103, and Jupyter adds a suffix.


def manager() -> AsyncKernelManager:
    """A kernel of this very Python, whatever other kernels are installed."""
    arguments: dict[str, Any] = {"kernel_spec_manager": KernelSpecManager(kernel_dirs=[])}
    socket = f"{tempfile.gettempdir()}/lifekit-{secrets.token_hex(6)}"
    # Over TCP, which Windows needs, the kernel warns in every lesson that others could listen in.
    if os.name == "posix" and len(os.fsencode(socket)) <= _LONGEST_SOCKET:
        arguments |= {"transport": "ipc", "ip": socket}
    return AsyncKernelManager(**arguments)


def store_outputs(path: Path) -> None:
    """Run a solution notebook and store its outputs."""
    notebook = nbformat.from_dict(read_notebook(path))
    client = NotebookClient(notebook, manager(), timeout=120, record_timing=False, coalesce_streams=True)
    try:
        client.execute(cwd=str(path.parent), env=os.environ | {"LIFEKIT_STRICT": "1"}, cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        reason = str(getattr(error, "evalue", error)).split("\n")[0]
        raise ValueError(f"{path.name} stops at code cell {client.code_cells_executed}: {reason}") from None
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        # Its widget is gone with the kernel. Without the reference, a reader sees the picture.
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    write_whole(path, as_bytes(notebook))
