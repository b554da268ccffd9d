# Sprite layers against pictures and values recorded from Phaser.

SPRITE_REFERENCE := tests/render/recorded

.PHONY: conformance-sprites
conformance: conformance-sprites
conformance-sprites: $(BUILD)/conformance
	@failed=0; \
	for scene in $(SPRITE_REFERENCE)/[0-9]*.json; do $< compare_sprites "$$scene" || failed=1; done; \
	$< eases $(SPRITE_REFERENCE)/eases.json && [ $$failed = 0 ]
