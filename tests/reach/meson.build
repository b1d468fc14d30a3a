# SPDX-License-Identifier: MIT
executable(
  'game', 'game.c',
  dependencies: [dependency('egl'), dependency('opengl'), threads],
  override_options: ['b_sanitize=none'],
)
