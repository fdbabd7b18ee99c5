from apps.wsd import live
from valency_site.celery import app


@app.task(name="refresh_suggestions")
def refresh_suggestions(request_id: int, keys: list[int]) -> None:
    live.refresh(request_id, keys)
