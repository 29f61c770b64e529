# The long forms of three checks. docs/proof.md and docs/survey.md describe them.

.PHONY: mutants soak survey-check

mutants: checker ### Take out each carry in turn, and see the proof fail
	@$(CHECKER) --mutate 1

soak: build ### A million random tests of bilinearity; N=<count> and SEED=<seed> change them
	@$(BIN)/python -m scripts.soak $(if $(N),--count "$(N)") $(if $(SEED),--seed "$(SEED)")

survey-check: EXTRAS = [survey]
survey-check: packages-test build ### Check the survey's six pairings on all fourteen curves
	DODECA_SURVEY=all $(BIN)/pytest -n 2 tests/survey
