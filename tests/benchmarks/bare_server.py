"""The baseline: a Starlette app that commits one row and pushes one event."""

import asyncio
import socket
import sys

import uvicorn
from sqlmodel import Field, Session, SQLModel, create_engine
from starlette.applications import Starlette
from starlette.responses import JSONResponse, StreamingResponse
from starlette.routing import Route


class Hand(SQLModel, table=True):
    id: int | None = Field(None, primary_key=True)
    text: str


async def hand(request):
    sent = await request.json()
    with Session(engine) as db:
        db.add(Hand(text=sent["hand"]))
        db.commit()
    for queue in queues:
        queue.put_nowait(f'data: {{"deal":{sent["deal"] + 1},"seats":[]}}\n\n')
    return JSONResponse({})


async def events(request):
    async def stream(queue):
        yield "data: {}\n\n"
        while True:
            yield await queue.get()

    queues.append(asyncio.Queue())
    return StreamingResponse(stream(queues[-1]), media_type="text/event-stream")


if __name__ == "__main__":
    engine, queues = create_engine(f"sqlite:///{sys.argv[1]}"), []
    SQLModel.metadata.create_all(engine)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    app = Starlette(routes=[Route("/api/hand", hand, methods=["PUT"]), Route("/api/events", events)])
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
