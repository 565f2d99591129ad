"""What made a result. Every file that leaves the product says so."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Origin:
    benchmark: str
    judge: str | None
    study: str | None
    rule: str | None
    seed: int
    version: str
    # The benchmark's own warning, for example that its data is simulated.
    notice: str = ""

    @property
    def facts(self) -> dict[str, str]:
        return {
            "Benchmark": self.benchmark,
            "Judge": self.judge or "none",
            "Study": self.study or "none",
            "Rule": self.rule or "none",
            "Seed": str(self.seed),
            "Version": f"pawannot {self.version}",
        }

    def __str__(self) -> str:
        facts = "; ".join(f"{name}: {value}" for name, value in self.facts.items())
        return " ".join(f"{self.notice} {facts}.".split())
