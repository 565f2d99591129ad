"""How far a score can be trusted: chance, reruns, the budget and the gate."""
