"""Starting a process apart from our own, and ending it with all that it started."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

_PR_SET_CHILD_SUBREAPER = 36
_PATIENCE = 5.0  # seconds, for a process that cannot be killed
_PAUSE = 0.002

# From the Windows API.
_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that stay 0 taken together."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def start_apart(command: Sequence[str], windows_flags: int = 0, **options: Any) -> "Popen[bytes]":
    """On pipes, and in a group of its own, which Ctrl-C does not reach."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | windows_flags
        return Popen(command, stdin=PIPE, stdout=PIPE, creationflags=flags, **options)
    return Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True, **options)


if sys.platform == "win32":

    class Family:
        """A process and its descendants, held in a job object. Windows kills them all when this process ends."""

        def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32", use_last_error=True)
            kernel.CreateJobObjectW.restype = ctypes.c_void_p
            # It starts suspended, or it could have a child before it is in the job.
            self.head = start_apart(command, _CREATE_SUSPENDED, stderr=PIPE, env=environment)
            self._job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
            process = ctypes.c_void_p(vars(self.head)["_handle"])
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            is_held = kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            ) and kernel.AssignProcessToJobObject(self._job, process)
            if not is_held:
                error = ctypes.WinError(ctypes.get_last_error())
                self.kill()
                raise error
            ctypes.WinDLL("ntdll").NtResumeProcess(process)

        def paused(self) -> AbstractContextManager[None]:
            """Windows has no Ctrl-Z."""
            return nullcontext()

        def kill(self) -> None:
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)
            self.head.kill()
            self.head.wait()

else:

    class Family:
        """A process and its descendants. On Linux every child of ours counts as one, so start nothing else."""

        def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
            if sys.platform == "linux":
                # Orphans then become our children, even those that left the group.
                ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
            self.head = start_apart(command, stderr=PIPE, env=environment)

        @contextmanager
        def paused(self) -> Iterator[None]:
            self._signal(signal.SIGSTOP)
            yield
            self._signal(signal.SIGCONT)

        def kill(self) -> None:
            self._signal(signal.SIGKILL)
            with suppress(subprocess.TimeoutExpired):
                self.head.wait(_PATIENCE)
            _kill_orphans()

        def _signal(self, number: int) -> None:
            with suppress(OSError):
                os.killpg(self.head.pid, number)

    def _kill_orphans() -> None:
        deadline = time.monotonic() + _PATIENCE
        with suppress(ChildProcessError):  # none is left
            while time.monotonic() < deadline:
                reaped, _ = os.waitpid(-1, os.WNOHANG)
                if not reaped:
                    for child in _children():
                        with suppress(OSError):
                            os.kill(child, signal.SIGKILL)
                    time.sleep(_PAUSE)

    def _children() -> Iterator[int]:
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, ValueError):
                _state, parent, *_ = (folder / "stat").read_bytes().rpartition(b")")[2].split()
                if int(parent) == os.getpid():
                    yield int(folder.name)
