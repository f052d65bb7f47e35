"""Drives a server through LangGraph's RemoteGraph, and prints what it saw as JSON."""

import json
import sys
import uuid

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.pregel.remote import RemoteGraph
from langgraph.types import Command

url, key, question = sys.argv[1:]
graph = RemoteGraph("core", url=url, api_key=key)


def new_thread(**settings):
    return {"configurable": {"thread_id": str(uuid.uuid4()), **settings}}


def say(text):
    return {"messages": [{"role": "user", "content": text}]}


def kinds(values):
    return [message["type"] for message in values["messages"]]


thread = new_thread(approval="all")
paused = graph.invoke(say(question), thread)
waiting = graph.get_state(thread)
resumed = graph.invoke(Command(resume={"decisions": [{"type": "approve"}]}), thread)
history = list(graph.get_state_history(thread))
older = list(graph.get_state_history(thread, before=history[1].config, limit=1))
written = graph.update_state(thread, say("a note"))

by_id = new_thread(approval="all")
interrupt = graph.invoke(say(question), by_id, version="v2").interrupts[0]
rejected = graph.invoke(Command(resume={interrupt.id: {"decisions": [{"type": "reject"}]}}), by_id)

dismissed = new_thread(approval="all")
graph.invoke(say(question), dismissed)
graph.invoke(Command(goto=["__end__"]), dismissed)

parent = StateGraph(MessagesState).add_node("remote", graph).add_edge(START, "remote").compile()

seen = {
    "paused_for": [request["name"] for request in paused["__interrupt__"][0]["value"]["action_requests"]],
    "waiting": {"next": waiting.next, "interrupts": len(waiting.interrupts)},
    "resumed": kinds(resumed),
    "result": json.loads(resumed["messages"][2]["content"])["rows"],
    "history": [len(state.values["messages"]) for state in history],
    "older": [len(state.values["messages"]) for state in older],
    "written": graph.get_state(written).values["messages"][-1]["content"],
    "rejected": rejected["messages"][2]["status"],
    "dismissed": graph.get_state(dismissed).interrupts,
    "tokens": "".join(chunk["content"] for chunk, _ in graph.stream(say("hi"), stream_mode="messages")),
    "as_node": parent.invoke(say("hello"), new_thread())["messages"][-1].content,
    "nodes": list(graph.get_graph().nodes),
}
print(json.dumps(seen))
