"""A throw-away PostgreSQL cluster, which listens only on a Unix socket in a folder of its own."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


def programs():
    """The folder with PostgreSQL's server, or None. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("[1-9][0-9]/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


def pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Cluster:
    def __init__(self, *, durable=False):
        """Without `durable`, it survives its own crash but not the machine's, and is quicker."""
        self._options = f"-c listen_addresses= -c fsync={'on' if durable else 'off'}"
        self._numbers = itertools.count(1)

    def __enter__(self):
        # Not under pytest's folder, which is private and may be too long for a socket's name.
        self.folder = Path(tempfile.mkdtemp(prefix="parlour-pg-", dir="/tmp"))
        self._data = self.folder / "data"
        self._user = "nobody" if os.geteuid() == 0 else None  # The server refuses to be root.
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-U", "admin", "-E", "UTF8", "--no-locale", "--no-sync", "-A", "trust")
        (self._data / "pg_hba.conf").write_text("local all admin trust\nlocal all all md5\n")
        self.start()
        self.sql("CREATE ROLE parlour LOGIN PASSWORD 'open/sesame'")
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.stop(crash=True)
        shutil.rmtree(self.folder)

    @property
    def pid(self):
        return int((self._data / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"{self._options} -k {self.folder} -p 5432"
        self._run("pg_ctl", "start", "--wait", "-l", str(self.folder / "log"), "-o", options)

    def stop(self, *, crash=False):
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate" if crash else "fast")

    @contextmanager
    def frozen(self, *pids):
        """Stop some of the server's processes, or all of them, as a hung machine would."""
        stopped = [psutil.Process(pid) for pid in pids or [self.pid]]
        try:
            for process in stopped:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
                    stopped += process.children()
            yield
        finally:
            for process in stopped:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @contextmanager
    def pooler(self, url, mode, *, round_robin=False):
        """Run PgBouncer in front of the server, and give the database's address through it."""
        settings, users = self.folder / "pgbouncer.ini", self.folder / "users"
        users.write_text('"parlour" "open/sesame"\n')
        settings.write_text(
            f"[databases]\n* = host={self.folder} port=5432\n"
            f"[pgbouncer]\nunix_socket_dir = {self.folder}\nlisten_port = 6432\n"
            f"auth_type = scram-sha-256\nauth_file = {users}\n"
            f"pool_mode = {mode}\nserver_round_robin = {round_robin:d}\n"
        )
        command = [pgbouncer(), settings]
        with subprocess.Popen(command, user=self._user, stderr=subprocess.PIPE) as process:
            try:
                assert any(b"process up" in line for line in process.stderr)
                yield url.replace("port=5432", "port=6432")
            finally:
                process.terminate()

    def new_database(self, options="OWNER parlour"):
        """The address of an empty database. As on a real host, the user is no superuser."""
        name = f"club{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} {options}")
        return f"postgresql://parlour:open%2Fsesame@/{name}?host={self.folder}&port=5432"

    def drop_database(self, url):
        self.sql(f"DROP DATABASE {_name(url)} WITH (FORCE)")

    def sql(self, statement, url=None):
        """Run a statement as the administrator, and return any rows."""
        import psycopg

        where = {
            "host": str(self.folder),
            "port": 5432,
            "dbname": _name(url) if url else "postgres",
        }
        with psycopg.connect(user="admin", autocommit=True, **where) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self._data, *arguments]
        done = subprocess.run(command, user=self._user, cwd="/", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def _name(url):
    return url.partition("?")[0].rpartition("/")[2]
