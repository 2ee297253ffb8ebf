// Plays one episode of Mountain Car with a saved agent.
//   shdqn train --env MountainCar-v0 --steps 30000 --out car
//   node examples/saved-agent.mjs car
import { loadAgent, resolveEnvironment } from "spectral-hdqn";

const agent = await loadAgent(process.argv[2]);
const car = (await resolveEnvironment("MountainCar-v0"))();

agent.reset();
let step = { observation: car.reset(1), terminated: false };
let steps = 0;
while (!step.terminated && steps < car.maxEpisodeSteps) {
  step = car.step(agent.act(step.observation));
  steps++;
}
console.log(step.terminated ? `Reached the flag in ${steps} steps` : "Ran out of time");
