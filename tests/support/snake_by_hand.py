"""Snake and its hand design as the chapter's prose states them, with no network and none of our rules."""

from evolarium.randomness import draw

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def ahead_of(side, head, heading, ahead, right=0):
    (east, south), (y, x) = STEPS[heading], divmod(head, side)
    return (y + ahead * south + right * east) % side * side + (x + ahead * east - right * south) % side


def apple_for(side, seed, body):
    first = int(draw(seed, len(body)) * side * side)
    return next(cell % side**2 for cell in range(first, first + side**2) if cell % side**2 not in body)


def opening(side, seed):
    """The body, the head first, and the apple."""
    body = [int(draw(seed, 0) * side * side)]
    return body, apple_for(side, seed, body)


def turn_of(side, body, heading, apple):
    """Every weight is 0.8 or -0.8, so whole numbers decide."""

    def sees(ahead, right):
        cell = ahead_of(side, body[0], heading, ahead, right)
        return (cell == apple) - (cell in body)

    left = sum(sees(0, right) for right in range(-(side // 2), 0)) - sees(1, 0) - sees(1, 1)
    right = sum(sees(0, right) for right in range(1, side - side // 2)) - sees(1, -1)
    return -1 if left > max(0, right) else int(right > 0)


def final_length(side, seed):
    (body, apple), heading, hungry, straight = opening(side, int(seed)), 0, 0, 0
    while hungry < 100 and straight < 10 * side and len(body) < side * side - 1:
        turn = turn_of(side, body, heading, apple)
        heading = (heading + turn) % 4
        head = ahead_of(side, body[0], heading, 1)
        if head in body:
            break
        body, hungry, straight = [head, *body], hungry + 1, 0 if turn else straight + 1
        if head == apple:
            apple, hungry = apple_for(side, int(seed), body), 0
        else:
            body.pop()
    return len(body)
