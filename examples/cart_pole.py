"""A Gymnasium task, which needs `pip install gymnasium`: python examples/cart_pole.py"""

import gymnasium

import evolarium

run = evolarium.evolve("gym:CartPole-v1")  # It stops at the task's registered reward threshold.
print(run)

brain, game = run.brain(), gymnasium.make("CartPole-v1")  # To watch, add render_mode="human".
observation, _ = game.reset(seed=1)
total, is_over = 0.0, False
while not is_over:
    observation, reward, terminated, truncated, _ = game.step(brain.act(observation))
    total, is_over = total + float(reward), terminated or truncated
print(f"In a new episode the champion earns {total:.0f}.")
