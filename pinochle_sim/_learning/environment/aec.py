"""One hand at a time, as a PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from pinochle_sim._learning.environment.batch import BatchEnv
from pinochle_sim._learning.environment.encoding import ACTIONS, FEATURES, VERSION
from pinochle_sim._rules.seats import WHO

_AGENTS = [who.lower() + "_0" for who in WHO]


class PinochleEnv(AECEnv):  # type: ignore[misc]
    """An episode is a hand. A seat that is not on turn observes what it did when it last was."""

    metadata: ClassVar = {
        "name": f"pinochle_v{VERSION}",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, batch: BatchEnv, render_mode: str | None) -> None:
        super().__init__()
        self._batch, self.render_mode = batch, render_mode
        learners = int(np.max(np.asarray(batch._stepping.learners)))
        self.possible_agents = [name for seat, name in enumerate(_AGENTS) if learners >> seat & 1]
        self.action_spaces = {name: spaces.Discrete(ACTIONS) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, 255, (FEATURES,), np.uint8),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for name in self.possible_agents
        }
        self._is_started = False

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With no seed, it goes on to the next deal."""
        if seed is not None or not self._is_started:
            self._step = self._batch.reset(seed)
        elif not self._step.done[0]:
            self._step = self._batch._skip_hands()
        self._step, self._is_started = self._step._replace(done=np.array([False])), True
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._seen = {name: np.zeros(FEATURES, np.uint8) for name in self.agents}
        self._show()

    def observe(self, agent: str) -> dict[str, Any]:
        may_move = agent == self.agent_selection and not self._step.done[0]
        mask = (self._step.legal[0] & may_move).astype(np.int8)
        return {"observation": self._seen[agent].copy(), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self._step = self._batch.step([action])
        self._cumulative_rewards[agent] = 0
        if self._step.done[0]:
            self.rewards = {a: int(self._step.reward[0, _AGENTS.index(a)]) for a in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._show()

    def render(self) -> str:
        return "The hand is over." if self._step.done[0] else repr(self._batch.view(0))

    def close(self) -> None:
        self._batch.close()

    def _show(self) -> None:
        self.agent_selection = _AGENTS[self._step.seat[0]]
        self._seen[self.agent_selection] = self._step.observation[0]
