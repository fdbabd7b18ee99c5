from errno import ENOSPC
from json import JSONDecodeError
from unittest.mock import Mock

import pytest
from kombu.exceptions import OperationalError

from valency_site.celery import app


def connect(folder, **options):
    folders = dict.fromkeys(("data_folder_in", "data_folder_out", "control_folder"), str(folder))
    return app.connection_for_write(transport_options=folders, **options)


def sizes_during_a_send(channel):
    """What a worker finds in the queue at the moment when the message is being written."""
    sizes = []

    class Body:
        def __json__(self):
            sizes.append(channel._size("jobs"))
            return "job"

    channel._put("jobs", {"body": Body()})
    return sizes


def test_a_message_is_seen_only_when_it_is_whole(tmp_path):
    with connect(tmp_path) as broker:
        assert sizes_during_a_send(broker.default_channel) == [0]
        assert broker.default_channel._get("jobs") == {"body": "job"}
    assert not list(tmp_path.iterdir())


def test_control_kombus_own_queue_shows_it_early(tmp_path):
    with connect(tmp_path, transport="filesystem") as broker:
        assert sizes_during_a_send(broker.default_channel) == [1]


def test_a_half_written_file_of_bindings_stops_nothing(tmp_path):
    (tmp_path / "bound.exchange").touch()
    with connect(tmp_path) as broker, broker.SimpleQueue("bound") as queue:
        for job in range(3):
            queue.put(job)
        assert [queue.get_nowait().payload for _ in range(3)] == [0, 1, 2]
    with connect(tmp_path, transport="filesystem") as broker, pytest.raises(JSONDecodeError):
        broker.default_channel.get_table("bound")


def test_a_full_disk_is_a_lost_broker_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(ENOSPC, "No space left")))
    with connect(tmp_path) as broker, pytest.raises(OperationalError, match="No space left"):
        app.send_task("run_job", [1], connection=broker, ignore_result=True)
    assert not list(tmp_path.iterdir())
