has-cluster: {type: flag}
machine-read: {type: flag}
on-node: {type: flag}
own-runtime: {type: flag}
unready-nodes: {type: flag}
