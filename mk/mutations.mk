# make mutations breaks core/ in COUNT random ways, picked by SEED, and lists those that the tests
# miss. AGAIN=FILE tries the survivors of an earlier run in their place. See tools/mutate.py.

.PHONY: mutations
mutations:
	@tools/packages.sh install build test $(PACKAGE_GROUPS)
	@$(PYTHON) tools/mutate.py $(BUILD)/mutations $(FOLDERS) $(if $(COUNT),--count $(COUNT)) \
	  $(if $(SEED),--seed $(SEED)) $(if $(AGAIN),--again $(AGAIN))
