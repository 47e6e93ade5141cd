"""The naming game's trainer beside plain PyTorch, at equal sizes, in CPU time on one core.

Usage: python benchmarks/game.py (after `snakemake --cores all color`; needs torch)
"""

import time
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import torch
from threadpoolctl import threadpool_limits
from torch import nn
from torch.nn import functional

from cases import RESULTS
from fewwords.game.players import Design, Players
from fewwords.game.task import Task
from fewwords.studies.game.channels import temperature

RECOMMENDED = Design([64, 64], 64, 5, True, 1, 0.3, 128, 0.01, 0.05)
GENTLE = replace(RECOMMENDED, speaker_scale=0.03, listener_scale=1)
PAPER = Design([1000] * 3, 1024, 5, False, 1, 1, 128, 1e-4, 0.05)
# The trainer was tuned on neither this percentile nor this seed.
PERCENTILE, SEED = 65, 101
# Name, design, channel, steps and runs. Early steps are the slowest: no chip is settled yet.
CASES = [
    ("recommended", RECOMMENDED, "gumbel_1", 3000, 2),
    ("recommended", RECOMMENDED, "gumbel_10", 3000, 2),
    ("recommended", RECOMMENDED, "noise_free", 3000, 2),
    ("recommended", RECOMMENDED, "reinforce", 3000, 2),
    ("gentle", GENTLE, "reinforce", 3000, 2),
    ("gentle", GENTLE, "gumbel_1", 100, 10),
    ("paper", PAPER, "gumbel_1", 50, 1),
]


def ours(task: Task, channel: str, design: Design, steps: int, run: int) -> float:
    players = Players(task, channel, design, SEED, run)
    players.train(steps)
    return players.evaluate()[0]


def pytorch(task: Task, channel: str, design: Design, steps: int, run: int) -> float:
    """Eager modules, autograd and the fused Adam, with all rounds dealt beforehand."""
    torch.manual_seed(SEED + run)
    widths = [3, *design.hidden, design.vocabulary]
    layers = [part for sizes in pairwise(widths) for part in (nn.Linear(*sizes), nn.LeakyReLU())]
    speaker = nn.Sequential(*layers[:-1])
    embedding = nn.Embedding(design.vocabulary, design.embedding)
    chip_map = nn.Linear(3, design.embedding, bias=False)
    parameters = nn.ModuleList([speaker, embedding, chip_map]).parameters()
    optimizer = torch.optim.Adam(parameters, design.learning_rate, fused=True)

    lab = torch.tensor(task.lab, dtype=torch.float32)
    seen = (lab - lab.mean(0) * design.center_speaker) * design.speaker_scale
    targets = torch.randint(len(lab), (steps, design.batch))
    allowed = torch.tensor(task.allowed)
    picks = (torch.rand(targets.shape) * allowed.sum(1)[targets]).long()
    distractors = torch.argsort(~allowed, stable=True)[targets, picks]
    contrasts = (lab[targets] - lab[distractors]) * design.listener_scale
    summed = 0.0
    for step, (target, contrast) in enumerate(zip(targets, contrasts, strict=True)):
        logits = speaker(seen[target])
        if channel == "reinforce":
            log_policy = logits.log_softmax(1)
            policy = log_policy.exp()
            word = torch.multinomial(policy, 1)
            heard = embedding(word[:, 0])
        elif channel == "noise_free":
            heard = logits.softmax(1) @ embedding.weight
        else:
            heard = functional.gumbel_softmax(logits, temperature(channel)) @ embedding.weight
        loss = functional.softplus(-(heard * chip_map(contrast)).sum(1))
        if channel == "reinforce":
            regret = loss.detach() - summed / max(step, 1)
            summed += loss.mean().item()
            loss = loss + regret * log_policy.gather(1, word)[:, 0]
            loss = loss + design.entropy_bonus * (policy * log_policy).sum(1)
        optimizer.zero_grad()
        loss.mean().backward()
        optimizer.step()
    with torch.no_grad():
        scores = embedding.weight @ chip_map(lab).T
        return task.success(speaker(seen).argmax(1).numpy(), scores.numpy())


def main() -> None:
    lab = pd.read_parquet(RESULTS / "tidy/chips.parquet")[["L", "a", "b"]].to_numpy()
    task = Task.at(lab, PERCENTILE)
    for trainer in (ours, pytorch):
        trainer(task, "gumbel_1", RECOMMENDED, 5, 0)
    print("| Setting | Channel | Steps | PyTorch (ms/step) | fewwords | Ratio | Success of each |")
    print("|---|---|---|---|---|---|---|")
    for name, design, channel, steps, runs in CASES:
        costs, successes = [], []
        for trainer in (pytorch, ours):
            # Subnormal numbers would slow PyTorch down; fewwords avoids them by itself.
            torch.set_flush_denormal(trainer is pytorch)
            start = time.process_time()
            success = np.mean([trainer(task, channel, design, steps, run) for run in range(runs)])
            costs.append(1000 * (time.process_time() - start) / (runs * steps))
            successes.append(f"{success:.3f}")
        print(
            f"| {name} | {channel} | {steps} | {costs[0]:.3f} | {costs[1]:.3f} "
            f"| {costs[0] / costs[1]:.1f} | {', '.join(successes)} |",
            flush=True,
        )


if __name__ == "__main__":
    torch.set_num_threads(1)
    with threadpool_limits(1):
        main()
