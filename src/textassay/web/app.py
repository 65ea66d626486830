"""The routes."""

import asyncio
import json
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse

from textassay.api.functions import examine
from textassay.core.errors import UsageError
from textassay.core.version import VERSION
from textassay.report.html import render_body, render_file, render_one
from textassay.report.records import render_csv, render_jsonl
from textassay.report.templating import render
from textassay.web.guard import MOST_BYTES, PAGE_POLICY, Guard
from textassay.web.jobs import EXPIRY_SECONDS, Busy, Job, Jobs
from textassay.web.requests import FILE_FIELDS, FORM_FIELDS, Question, form_work

_EXAMPLES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))["example"]
_TYPES = {"html": "text/html", "jsonl": "application/x-ndjson", "csv": "text/csv"}
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {
    "type": "object",
    "properties": {
        name: {"description": meaning, **(_FILES if name in FILE_FIELDS else {"type": "string"})}
        for name, meaning in FORM_FIELDS.items()
    },
}

# Results as short as this are rendered too quickly to hold other requests up.
_SHORT_JOB_SECONDS, _SHORT_JOB_CHARACTERS = 0.1, 30_000

Wait = Annotated[float, Query(ge=0, le=30, description="Seconds to wait for the job to end.")]

_routes = APIRouter()


def create_app(token: str | None = None, expiry_seconds: float = EXPIRY_SECONDS) -> Guard:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Jobs]]:
        examine(_EXAMPLES[0]["text"])  # Loads the models, so that the first request need not.
        jobs = Jobs(expiry_seconds)
        yield {"jobs": jobs}
        jobs.close()

    # FastAPI's own pages of docs load their scripts from the internet.
    app = FastAPI(
        title="textassay",
        version=VERSION,
        description="Reports are those of `textassay examine --format jsonl`. An error has a "
        "`detail`.",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        exception_handlers=dict.fromkeys((UsageError, Busy, RequestValidationError), _refuse),
    )
    app.include_router(_routes)
    return Guard(app, token)


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, Busy):
        return JSONResponse(
            {"detail": "Too many jobs are waiting. Try again in a minute."},
            429,
            {"Retry-After": "60"},
        )
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]!a}: {fault['msg']}." for fault in error.errors())
        return JSONResponse({"detail": " ".join(faults)}, 422)
    return JSONResponse({"detail": str(error)}, 400)


@_routes.get("/", include_in_schema=False)
def page() -> HTMLResponse:
    return HTMLResponse(
        render("page.html", examples=_EXAMPLES, most_bytes=MOST_BYTES, page_policy=PAGE_POLICY)
    )


@_routes.get("/docs", include_in_schema=False)
def docs(request: Request) -> HTMLResponse:
    return HTMLResponse(render("api.html", schema=request.app.openapi()))


@_routes.post("/api/examine")
async def examine_text(question: Question, request: Request) -> Response:
    """Examine one text, and answer with its report. Nothing is kept."""
    job = request.state.jobs.start(question.work())
    try:
        await asyncio.wrap_future(job.running)
        if job.status != "done":
            raise UsageError(job.message)
        return Response(json.dumps(job.reports[0].to_dict()), media_type="application/json")
    finally:
        request.state.jobs.forget(job)


@_routes.post(
    "/api/jobs",
    status_code=202,
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FORM}}}},
)
async def start_job(request: Request, wait: Wait = 0) -> dict[str, Any]:
    """Start a job, and answer with its `id`. Whoever has that can read the results."""
    async with request.form(max_part_size=MOST_BYTES) as form:
        job = request.state.jobs.start(await form_work(form))
    return await _state(job, wait)


@_routes.post("/examine", include_in_schema=False)
async def examine_form(request: Request) -> JSONResponse:
    """As `start_job`, but a short job's results come with its state, which saves a request."""
    state = await start_job(request, _SHORT_JOB_SECONDS)
    job = _job(state["id"], request)
    is_shown = state["status"] == "done" and job.characters <= _SHORT_JOB_CHARACTERS
    return JSONResponse(
        state | {"body": render_body(job.reports, job.settings) if is_shown else None}
    )


@_routes.get("/api/jobs/{id}")
async def job_state(id: str, request: Request, wait: Wait = 0) -> dict[str, Any]:
    """Its `status` is waiting, running, done, failed or cancelled; `message` says more."""
    return await _state(_job(id, request), wait)


@_routes.post("/api/jobs/{id}/cancel")
async def cancel_job(id: str, request: Request) -> dict[str, Any]:
    """Stop it at its next step."""
    (job := _job(id, request)).cancel()
    return await _state(job)


@_routes.delete("/api/jobs/{id}", status_code=204)
async def forget_job(id: str, request: Request) -> None:
    """Forget its texts and results now. Otherwise they are kept for half an hour, in memory."""
    request.state.jobs.forget(_job(id, request))


@_routes.get("/api/jobs/{id}/report.{format}")
def download(id: str, format: Literal["html", "jsonl", "csv"], request: Request) -> Response:
    """Its reports, as html, jsonl or csv."""
    job = _finished(id, request)
    if format == "html":
        content = render_file(job.reports, job.settings)
    else:
        content = "".join((render_csv if format == "csv" else render_jsonl)(job.reports))
    saved_as = {"Content-Disposition": f'attachment; filename="textassay-report.{format}"'}
    # Without the mark, Excel reads a CSV file in another encoding.
    return Response(
        content.encode("utf-8-sig" if format == "csv" else "utf-8"), 200, saved_as, _TYPES[format]
    )


@_routes.get("/api/jobs/{id}/body", include_in_schema=False)
def body(id: str, request: Request) -> HTMLResponse:
    job = _finished(id, request)
    return HTMLResponse(render_body(job.reports, job.settings))


@_routes.get("/api/jobs/{id}/body/{number}", include_in_schema=False)
def one_of_many(id: str, number: int, request: Request) -> HTMLResponse:
    job = _finished(id, request)
    if not 1 <= number <= len(job.reports):
        raise HTTPException(404, f"This job has no document {number}.")
    return HTMLResponse(render_one(job.reports, job.settings, number))


async def _state(job: Job, wait: float = 0) -> dict[str, Any]:
    if wait and not job.ended:
        await asyncio.wait([asyncio.wrap_future(job.running)], timeout=wait)
    return {name: getattr(job, name) for name in ("id", "status", "message", "share", "failures")}


def _job(id: str, request: Request) -> Job:
    if (job := request.state.jobs.find(id)) is None:
        raise HTTPException(404, "There is no such job, or it has expired. Examine the text again.")
    return job


def _finished(id: str, request: Request) -> Job:
    if (job := _job(id, request)).status != "done":
        raise HTTPException(409, f"This job has no results: it is {job.status}.")
    return job
