from random import Random

import numpy as np
import pytest

from engines.othello import training
from engines.othello.fast.searcher import Searcher
from engines.othello.limits import Limits
from engines.othello.players import choose
from engines.othello.rules import Othello
from engines.othello.training import TrainingStage, UnusableCheckpoint, train


@pytest.fixture(autouse=True)
def short_recipe(monkeypatch):
    monkeypatch.setattr(
        training,
        "STAGES",
        (TrainingStage(1200, 1, 0.006, 0.004), TrainingStage(100, 2, 0.004, 0.003)),
    )
    monkeypatch.setattr(training, "BATCH", 200)
    monkeypatch.setattr(training, "BATCHES_PER_CHECKPOINT", 2)
    monkeypatch.setattr(training, "PROBCUT_GAMES", 1)
    monkeypatch.setattr(training, "DEEPEST", 4)
    monkeypatch.setattr(training, "DEEPEST_SOLVE", 13)


def quietly(stage, done, total):
    pass


def test_a_few_games_teach_it_to_beat_greedy(tmp_path):
    searcher = Searcher(train(tmp_path / "run", quietly), table_bits=8)
    rng, wins = Random(0), 0
    for seat in (0, 1) * 15:
        game = Othello()
        while game.turn is not None:
            if game.turn == seat:
                game = game.then(searcher.search(game, Limits(1, 0), game.choices, {}).move)
            else:
                game = game.then(choose(game, "greedy", rng))
        wins += game.score[seat] > 32
    # Blind moves win about 11 of the 30.
    assert wins >= 20


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    def interrupt(stage, done, total):
        if done == 1000:
            raise KeyboardInterrupt

    unbroken = train(tmp_path / "unbroken", quietly)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", interrupt)
    batches, play_batch = [], training._play_batch
    monkeypatch.setattr(training, "_play_batch", lambda *job: batches.append(play_batch(*job)))
    resumed = train(tmp_path / "broken", quietly)
    assert len(batches) == 3
    assert np.array_equal(resumed.weights, unbroken.weights)
    assert np.array_equal(resumed.spreads, unbroken.spreads)


def test_a_foreign_or_damaged_checkpoint_is_refused_and_kept(tmp_path):
    checkpoint = tmp_path / "run"
    train(checkpoint, quietly, seed=1, scale=0.01)
    with pytest.raises(UnusableCheckpoint, match=r"seed 1 and scale 0\.01"):
        train(checkpoint, quietly)
    for damage in (checkpoint.read_bytes()[:1000], b"", b"hello"):
        checkpoint.write_bytes(damage)
        with pytest.raises(UnusableCheckpoint, match="damaged"):
            train(checkpoint, quietly)
        assert checkpoint.read_bytes() == damage
