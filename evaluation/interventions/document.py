"""The interventions' entries in report.json."""

from typing import Any

from evaluation.interventions.comparison import Comparison
from evaluation.interventions.controls import ControlResult
from evaluation.interventions.training import TrainingCurve, TrainingPoint


def comparison(compared: Comparison) -> dict[str, Any]:
    paired = compared.paired
    return {
        "run": compared.condition.run,
        "base": compared.base.run if compared.base else None,
        "track": compared.condition.track.value,
        "own_scenes": {
            "base": compared.before,
            "condition": compared.after,
            "difference": compared.own_scenes,
        },
        "paired": {"scenes": paired.pairs, "difference": paired.mean, "interval": paired.interval},
    }


def control(result: ControlResult) -> dict[str, Any]:
    pair = result.control
    return {
        "run": result.base.run,
        "base": pair.base.scene_id,
        "variant": pair.variant.scene_id,
        "kind": pair.kind,
        "reading": result.reading.value,
        "shift": result.shift,
        "reference_shift": pair.reference_shift,
        "p_value": result.p_value,
        "response": result.response,
        "response_interval": result.response_interval,
    }


def curve(drawn: TrainingCurve) -> dict[str, Any]:
    return {
        "model": drawn.model,
        "outcome": drawn.outcome,
        "scene_id": drawn.scene.scene_id,
        "reference_share": drawn.reference_share,
        "base": point(drawn.base) if drawn.base else None,
        "points": list(map(point, drawn.points)),
    }


def point(tuned: TrainingPoint) -> dict[str, Any]:
    return {
        "run": tuned.cell.run,
        "training_share": tuned.training_share,
        "generated_share": tuned.generated_share,
        "interval": tuned.interval,
        "tvd": tuned.tvd,
    }
