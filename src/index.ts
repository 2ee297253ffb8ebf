export type { Policy } from "./agent/policy.js";
export { checkEnvironment } from "./environment/check.js";
export type { Bounds, Environment, EnvironmentFactory, StepResult } from "./environment/environment.js";
export { resolveEnvironment } from "./environment/resolve.js";
export {
  type ComparedRun,
  type CompareOptions,
  type CompareProgress,
  type CompareResult,
  compare,
} from "./experiment/compare.js";
export { type DiscoveredGoals, type DiscoverOptions, discoverGoals } from "./experiment/discover-goals.js";
export { type EvaluateOptions, evaluate } from "./experiment/evaluate.js";
export type { AgentName, RunOptions } from "./experiment/options.js";
export type { TrainProgress } from "./experiment/run.js";
export type { Evaluation } from "./experiment/run-record.js";
export { loadAgent, loadGoals } from "./experiment/saved-agent.js";
export { type TrainOptions, type TrainResult, train } from "./experiment/train.js";
export type { Goals } from "./goals/saved-goals.js";
export * from "./graph.js";
export type { ModelFactory } from "./network/backend.js";
export { writeReport } from "./report/report.js";
export { readTransitions } from "./transitions/read.js";
export type { Transitions } from "./transitions/transitions.js";
