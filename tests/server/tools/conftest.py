import pytest
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools.common.base import Coach


@pytest.fixture(scope="module", params=["search", "playout"])
def ask(request, lexicon, cache):
    loader = Loader(cache) if request.param == "search" else None
    if loader and not loader.wait():
        pytest.skip(loader.problem)
    coach = Coach(lexicon, Advisor(loader))

    def ask(name, game=None, **arguments):
        tool = find_tool(name)
        patient = {"seconds": 1.9} if any(p.name == "seconds" for p in tool.parameters) else {}
        return call(
            coach, tool, {"game": game} | patient | arguments if game is not None else arguments
        )

    return ask
