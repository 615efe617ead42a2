"""Real servers on loopback, each ended by its own process id."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from turnkeeper.store.private_redis import find_program


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def clean_environment(**extra):
    return {name: value for name, value in os.environ.items() if not name.startswith("TURNKEEPER_")} | extra


class RedisProcess:
    def __init__(self, folder, *settings):
        program = find_program()
        assert program, "redis-server is not on PATH; `make test` installs it"
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *settings]
        self._folder = folder

    def start(self):
        self.process = subprocess.Popen(self._command, cwd=self._folder, stdout=subprocess.DEVNULL)
        for _ in range(1000):
            try:
                with socket.create_connection(("127.0.0.1", self.port)) as probe:
                    probe.sendall(b"PING\r\n")
                    if probe.recv(16).startswith(b"+PONG"):
                        return self
            except OSError:
                pass
            time.sleep(0.01)
        self.kill()
        raise AssertionError("Redis did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


class ServerProcess:
    """`turnkeeper serve`. After `kill`, `start` brings it back on the same port."""

    def __init__(self, folder, *flags, without_redis=False):
        self.port = 0
        self.log = Path(folder) / f"server-{id(self)}.log"
        self._flags = ["--data", str(Path(folder) / "data"), *flags]
        self._environment = clean_environment(PATH="") if without_redis else clean_environment()
        self._orphans = []

    def start(self):
        command = [sys.executable, "-m", "turnkeeper", "serve", "--port", str(self.port), *self._flags]
        with self.log.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, env=self._environment
            )
        self.banner = ""
        while "Rooms are kept" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"The server did not start: {self.log.read_text()}"
            self.banner += line
        self.port = int(re.search(r":(\d+)/ws", self.banner)[1])
        self.url = f"ws://127.0.0.1:{self.port}"
        self.http = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        """SIGKILL, which leaves its private Redis running, as a crash would."""
        self._orphans += psutil.Process(self.process.pid).children()
        self._end(signal.SIGKILL)

    def stop(self):
        self._end(signal.SIGTERM)
        self.kill_its_redis()

    def kill_its_redis(self):
        for orphan in self._orphans:
            if orphan.is_running():
                orphan.kill()
        self._orphans.clear()

    def _end(self, number):
        self.process.send_signal(number)
        self.process.wait(30)
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
