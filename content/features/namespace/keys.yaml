clearable: {type: flag}
fixable: {type: flag}
foreign: {type: text}
namespace: {type: text, values: [cattle-system]}
overridable: {type: flag}
owner: {type: text}
phase: {type: choice, values: [active, terminating, orphaned, gone]}
rancher-home: {type: flag}
removable: {type: flag}
repairable: {type: flag}
volume: {type: text}
waits: {type: flag}
workload: {type: text}
workload-namespace: {type: text}
