/**
 * The pellet world's loop, written by hand as fast JavaScript: flat typed arrays, scalar arithmetic, and no
 * allocation or call that the engine cannot inline. It is the yardstick for the kernel, and covers the
 * default settings only. The benchmark checks that the two agree.
 */

// biome-ignore-all lint/complexity/useMathMinMax: comparisons are faster, since they need not mind NaN or -0.
function scramble(bits) {
  let x = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}

function draw(episode, count) {
  return scramble((scramble(episode) + Math.imul(count + 1, 0x9e3779b9)) | 0) / 4294967296;
}

/** The kernel's own rational function, which is several times faster than Math.tanh. */
function tanh(value) {
  const x = value < -7 ? -7 : value > 7 ? 7 : value;
  const s = x * x;
  const above = (((s + 990) * s + 135135) * s + 4729725) * s + 34459425;
  const y = (x * above) / ((((45 * s + 13860) * s + 945945) * s + 16216200) * s + 34459425);
  return y < -1 ? -1 : y > 1 ? 1 : y;
}

function think({ inputs, first_link: firstLink, sources, weights }, mind) {
  for (let neuron = 0, link = 0; neuron < firstLink.length - 1; neuron++) {
    let total = 0;
    for (const last = firstLink[neuron + 1]; link < last; link++)
      total += mind[sources[link]] * weights[link];
    mind[inputs + 1 + neuron] = tanh(total);
  }
}

function step({ masses, radii, frictions, ends, stiffnesses, dampings }, p, v, f, targets, dt, air) {
  const halfDt = 0.5 * dt;
  const perDt = 1 / dt;
  for (let m = 0; m < targets.length; m++) {
    const a = 3 * ends[2 * m];
    const b = 3 * ends[2 * m + 1];
    const x = p[b] - p[a];
    const y = p[b + 1] - p[a + 1];
    const z = p[b + 2] - p[a + 2];
    const vx = v[b] - v[a];
    const vy = v[b + 1] - v[a + 1];
    const vz = v[b + 2] - v[a + 2];
    const squared = x * x + y * y + z * z;
    const length = squared < 0.0025 ? 0.05 : Math.sqrt(squared);
    const perLength = 1 / length;
    const lengthening = (vx * x + vy * y + vz * z) * perLength;
    const pull = (stiffnesses[m] * (length - targets[m]) + dampings[m] * lengthening) * perLength;
    const fx = (x + vx * halfDt) * pull;
    const fy = (y + vy * halfDt) * pull;
    const fz = (z + vz * halfDt) * pull;
    f[a] += fx;
    f[a + 1] += fy;
    f[a + 2] += fz;
    f[b] -= fx;
    f[b + 1] -= fy;
    f[b + 2] -= fz;
  }
  for (let n = 0, i = 0; n < masses.length; n++, i += 3) {
    const gain = dt / masses[n];
    let vx = v[i] * air + f[i] * gain;
    let vy = v[i + 1] * air + f[i + 1] * gain - 9.8 * dt;
    let vz = v[i + 2] * air + f[i + 2] * gain;
    f[i] = f[i + 1] = f[i + 2] = 0;
    const kick = (radii[n] - p[i + 1]) * perDt - vy;
    if (kick > 0) {
      const kept = 1 - (frictions[n] * kick) / Math.sqrt(vx * vx + vz * vz + 1e-12);
      vx = kept > 0 ? vx * kept : 0;
      vz = kept > 0 ? vz * kept : 0;
      vy += kick;
    }
    v[i] = vx;
    v[i + 1] = vy;
    v[i + 2] = vz;
    p[i] += vx * dt;
    p[i + 1] += vy * dt;
    p[i + 2] += vz * dt;
  }
}

const norm = (x, y, z) => Math.sqrt(x * x + y * y + z * z);

/** `state` is the centre (0-2) and the pellet (3-5). */
function sense({ masses, ends, pose, rest_lengths: rest, clock_hz: hertz }, p, v, state, seconds, mind) {
  let ax = 0;
  let ay = 0;
  let az = 0;
  let rx = 0;
  let ry = 0;
  let rz = 0;
  let vx = 0;
  let vy = 0;
  let vz = 0;
  let mass = 0;
  for (let n = 0, i = 0; n < masses.length; n++, i += 3) {
    const ahead = masses[n] * pose[i];
    const right = masses[n] * pose[i + 2];
    ax += p[i] * ahead;
    ay += p[i + 1] * ahead;
    az += p[i + 2] * ahead;
    rx += p[i] * right;
    ry += p[i + 1] * right;
    rz += p[i + 2] * right;
    vx += v[i] * masses[n];
    vy += v[i + 1] * masses[n];
    vz += v[i + 2] * masses[n];
    mass += masses[n];
  }
  let ux = ry * az - rz * ay;
  let uy = rz * ax - rx * az;
  let uz = rx * ay - ry * ax;
  const perAhead = 1 / (norm(ax, ay, az) + 1e-9);
  const perUp = 1 / (norm(ux, uy, uz) + 1e-9);
  ax *= perAhead;
  ay *= perAhead;
  az *= perAhead;
  ux *= perUp;
  uy *= perUp;
  uz *= perUp;
  rx = ay * uz - az * uy;
  ry = az * ux - ax * uz;
  rz = ax * uy - ay * ux;
  const x = state[3] - state[0];
  const y = state[4] - state[1];
  const z = state[5] - state[2];
  const distance = norm(x, y, z);
  const perSpeed = 1 / (norm(vx, vy, vz) + 0.1 * mass);
  mind[0] = (x * ax + y * ay + z * az) / distance;
  mind[1] = (x * ux + y * uy + z * uz) / distance;
  mind[2] = (x * rx + y * ry + z * rz) / distance;
  mind[3] = (vx * ax + vy * ay + vz * az) * perSpeed;
  mind[4] = (vx * ux + vy * uy + vz * uz) * perSpeed;
  mind[5] = (vx * rx + vy * ry + vz * rz) * perSpeed;
  mind[6] = distance / 10;
  mind[7] = Math.sin(2 * Math.PI * hertz * seconds);
  mind[8] = Math.cos(2 * Math.PI * hertz * seconds);
  for (let m = 0; m < rest.length; m++) {
    const a = 3 * ends[2 * m];
    const b = 3 * ends[2 * m + 1];
    mind[9 + m] = norm(p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]) / rest[m] - 1;
  }
}

/** Places the next pellet, and gives the gap to it. */
function nextPellet(state, seed, eaten, travelX, travelZ, edge, task) {
  const turn = eaten === 0 ? draw(seed >> 2, 0) + (seed & 3) / 4 : 0.25 + 0.5 * draw(seed, 3 * eaten);
  const angle = 2 * Math.PI * turn + (norm(travelX, 0, travelZ) > 1e-3 ? Math.atan2(travelZ, travelX) : 0);
  const gap = task.pellet_distance + 2 * draw(seed, 3 * eaten + 1);
  state[3] = state[0] + (edge + gap) * Math.cos(angle);
  state[4] = 0.5 + 0.5 * draw(seed, 3 * eaten + 2);
  state[5] = state[2] + (edge + gap) * Math.sin(angle);
  return gap;
}

/** Slows what is slow, moves the centre in `state`, and tells whether a node reaches the pellet. */
function endFrame({ masses, radii }, p, v, state) {
  let x = 0;
  let y = 0;
  let z = 0;
  let mass = 0;
  let eats = false;
  for (let n = 0, i = 0; n < masses.length; n++, i += 3) {
    const squared = v[i] * v[i] + v[i + 1] * v[i + 1] + v[i + 2] * v[i + 2];
    if (squared < 1) {
      const kept = Math.max(0, 1 - (0.1 / (Math.sqrt(squared) + 1e-9) - 0.1) / 30);
      v[i] *= kept;
      v[i + 1] *= kept;
      v[i + 2] *= kept;
    }
    x += p[i] * masses[n];
    y += p[i + 1] * masses[n];
    z += p[i + 2] * masses[n];
    mass += masses[n];
    const dx = state[3] - p[i];
    const dy = state[4] - p[i + 1];
    const dz = state[5] - p[i + 2];
    eats ||= dx * dx + dy * dy + dz * dz <= (radii[n] + 0.35) * (radii[n] + 0.35);
  }
  state[0] = x / mass;
  state[1] = y / mass;
  state[2] = z / mass;
  return eats;
}

function episode(creature, seed, task, control) {
  const { rest_lengths: rest, outputs, edge } = creature;
  const p = creature.pose.slice();
  const targets = rest.slice();
  const [v, f, commands] = [p, p, rest].map((like) => new Float64Array(like.length));
  const mind = new Float64Array(creature.inputs + creature.first_link.length);
  const state = new Float64Array(6);
  const frames = 30 * task.seconds;
  const dt = 1 / (30 * task.substeps);
  const air = 0.9 ** dt;
  mind[creature.inputs] = 1;
  endFrame(creature, p, v, state);
  let eaten = 0;
  let path = 0;
  let effort = 0;
  let fromX = state[0];
  let fromZ = state[2];
  let firstGap = nextPellet(state, seed, 0, 0, 0, edge, task);
  let gap = firstGap;
  let leastGap = firstGap;
  for (let frame = 0; frame < frames; frame++) {
    if (frame % (30 / control.update_rate) === 0) {
      sense(creature, p, v, state, frame / 30, mind);
      think(creature, mind);
      for (let m = 0; m < rest.length; m++) {
        const output = mind[outputs[m]];
        commands[m] +=
          control.smoothing * ((Math.abs(output) < control.dead_zone ? 0 : output) - commands[m]);
      }
    }
    for (let m = 0; m < rest.length; m++) {
      const move = rest[m] * (commands[m] > 0.5 ? 0.5 : 1 - commands[m]) - targets[m];
      targets[m] += move > 5 / 30 ? 5 / 30 : move < -5 / 30 ? -5 / 30 : move;
      effort += Math.abs(commands[m]);
    }
    for (let substep = 0; substep < task.substeps; substep++) step(creature, p, v, f, targets, dt, air);
    const wasX = state[0];
    const wasZ = state[2];
    const eats = endFrame(creature, p, v, state);
    if (!(state[1] <= 30)) return 0;
    path += norm(state[0] - wasX, 0, state[2] - wasZ);
    gap = Math.max(norm(state[3] - state[0], 0, state[5] - state[2]) - edge, 0);
    if (gap < leastGap) leastGap = gap;
    if (eats) {
      firstGap =
        leastGap =
        gap =
          nextPellet(state, seed, ++eaten, state[0] - fromX, state[2] - fromZ, edge, task);
      fromX = state[0];
      fromZ = state[2];
    }
  }
  const retreat = eaten > 0 ? 20 * Math.min((gap - leastGap) / (0.5 * firstGap), 1) : 0;
  const earned = 100 * eaten + 80 * Math.max(1 - gap / firstGap, 0) + Math.min(3 * path, task.travel_cap);
  return earned - (task.effort_weight * effort) / (frames * rest.length) - retreat;
}

/** Each creature's mean fitness, and the least time that a round of all the episodes took. */
export function play({ creatures, seeds, task, control, rounds }) {
  // One literal gives every creature the same hidden class, which the engine needs to be fast.
  const typed = creatures.map((one) => ({
    inputs: one.inputs,
    first_link: Int32Array.from(one.first_link),
    sources: Int32Array.from(one.sources),
    weights: Float64Array.from(one.weights),
    outputs: Int32Array.from(one.outputs),
    masses: Float64Array.from(one.masses),
    radii: Float64Array.from(one.radii),
    frictions: Float64Array.from(one.frictions),
    ends: Int32Array.from(one.ends),
    stiffnesses: Float64Array.from(one.stiffnesses),
    dampings: Float64Array.from(one.dampings),
    pose: Float64Array.from(one.pose),
    rest_lengths: Float64Array.from(one.rest_lengths),
    edge: one.edge,
    clock_hz: one.clock_hz,
  }));
  const mean = (one) =>
    seeds.reduce((total, seed) => total + episode(one, seed, task, control), 0) / seeds.length;
  let fitness = [];
  let seconds = Number.POSITIVE_INFINITY;
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    fitness = typed.map(mean);
    seconds = Math.min(seconds, (performance.now() - started) / 1000);
  }
  return { fitness, seconds };
}
