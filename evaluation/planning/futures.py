"""What a VLM expects to happen, asked K times a scene and mapped to outcomes by a judge."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from evaluation.answers import NO_OUTCOME
from evaluation.benchmark import Benchmark, Scene
from evaluation.formats.plans import PlanLine
from evaluation.formats.rows import Row
from evaluation.paweval.asking import ask
from evaluation.paweval.prompts import readout_reminders
from evaluation.paweval.readout import read_readout
from evaluation.paweval.tally import Tally
from evaluation.planning.questions import Question, mapping_prompt
from evaluation.vlm.client import Client
from evaluation.vlm.journal import Journal, Record
from evaluation.vlm.running import run_calls
from evaluation.vlm.transport import Part

Slot = tuple[str, int]


def key_of(*inputs: str | int) -> str:
    """A reply is filed under all that it depends on: never paid for twice, nor taken for another's."""
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()


@dataclass
class Futures:
    """Each reply goes to the journal as it arrives. A second attempt makes only the calls still owed."""

    benchmark: Benchmark
    question: Question
    # Each scene's source image, as a JPEG.
    images: Mapping[str, bytes]
    model: str
    judge_model: str
    journal: Journal
    # A VLM takes no seed. Another one means that it is asked afresh.
    seed: int = 0

    def __post_init__(self) -> None:
        self.draws: dict[Slot, str] = {}
        for scene_id, scene in self.benchmark.scenes.items():
            asked = key_of(self.question.text(scene), hashlib.sha256(self.images[scene_id]).hexdigest())
            for index in range(self.benchmark.rollouts):
                self.draws[scene_id, index] = key_of(self.model, asked, scene_id, index, self.seed)

    def value(self, key: str) -> Any:
        return (self.journal.get(key) or {}).get("value")

    def undrawn(self) -> list[Slot]:
        return [slot for slot, key in self.draws.items() if not self.value(key)]

    def unmapped(self) -> dict[str, tuple[Scene, str]]:
        """By key. Futures in the very same words are mapped once."""
        drawn = ((self.benchmark.scenes[slot[0]], self.value(key)) for slot, key in self.draws.items())
        futures = {
            self.mapping_key(scene, value["future"]): (scene, value["future"])
            for scene, value in drawn
            if value
        }
        return {key: future for key, future in futures.items() if not self.value(key)}

    def mapping_key(self, scene: Scene, future: str) -> str:
        return key_of(self.judge_model, mapping_prompt(scene, future))

    def draw(self, client: Client, tally: Tally) -> None:
        def work(slot: Slot) -> Iterator[Record]:
            scene, question = self.benchmark.scenes[slot[0]], self.question
            parts: list[Part] = [self.images[scene.scene_id], question.text(scene)]
            asked = ask(
                client,
                parts,
                question.read,
                question.reminders,
                temperature=None,
                json_object=question.wants_json,
            )
            about = {"scene_id": scene.scene_id, "repeat_index": slot[1]}
            yield {"key": self.draws[slot], **about, "value": asked.value, "provenance": asked.provenance}

        self.run(client, self.undrawn(), work, tally)

    def map(self, client: Client, tally: Tally) -> None:
        futures = self.unmapped()

        def work(key: str) -> Iterator[Record]:
            scene, future = futures[key]
            asked = ask(
                client,
                [mapping_prompt(scene, future)],
                lambda text: read_readout(text, scene),
                readout_reminders(scene),
            )
            value = asked.value and {"answer": asked.value.answer, "readout": asked.value.document(scene)}
            yield {"key": key, "scene_id": scene.scene_id, "value": value, "provenance": asked.provenance}

        self.run(client, list(futures), work, tally)

    def run(
        self, client: Client, items: list[Any], work: Callable[[Any], Iterator[Record]], tally: Tally
    ) -> None:
        def save(record: Record) -> None:
            self.journal.append(record)
            tally.done += 1
            tally.failed += not record["value"]
            tally.tokens = client.tokens

        tally.total = len(items)
        run_calls(client, items, work, save)

    def rows(self, run: str) -> list[Row]:
        """One for each rollout. A call that failed gives a failure, never "no outcome"."""
        rows = []
        for (scene_id, index), key in self.draws.items():
            scene, last = self.benchmark.scenes[scene_id], self.journal.get(key) or {}
            provenance = {"future": last.get("value"), "sampling": last.get("provenance")}
            if drawn := last.get("value"):
                last = self.journal.get(self.mapping_key(scene, drawn["future"])) or {}
            mapped, call = last.get("value") or {}, last.get("provenance") or {}
            failure = None if mapped else call.get("failure_code", "not_asked")
            extra = {"provenance": call | provenance}
            rows.append(
                Row(
                    run,
                    scene_id,
                    scene.track,
                    index,
                    mapped.get("answer"),
                    failure,
                    mapped.get("readout"),
                    extra=extra,
                )
            )
        return rows


def pe_plan(rows: Iterable[Row]) -> list[PlanLine]:
    """From the complete rows of PE's choices. A choice that is no outcome sets no target."""
    return [
        PlanLine(
            row.scene_id,
            row.repeat_index,
            row.extra["provenance"]["future"]["prompt"],
            None if row.answer in NO_OUTCOME else row.answer,
        )
        for row in rows
    ]
