"""The broker of a site with no Redis: kombu's queue of files, where no reader meets half a file."""

from pathlib import Path
from time import time_ns
from typing import Any
from uuid import uuid4

from kombu.exceptions import ChannelError
from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps

from apps.common.errors import FileError
from apps.common.files import replacing


class FileChannel(filesystem.Channel):
    # Nothing is broadcast, so the bindings need no file that processes share.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        """Kombu's own shows the file while it is empty, and a worker that takes it then dies."""
        file = Path(self.data_folder_out, f"{time_ns()}_{uuid4()}.{queue}.msg")
        try:
            with replacing(file) as unfinished:
                unfinished.write_text(dumps(payload), "utf-8")
        except FileError as error:
            raise ChannelError(str(error)) from error


class FileTransport(filesystem.Transport):
    Channel = FileChannel
