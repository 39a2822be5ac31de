has-cluster: {type: flag}
machine-read: {type: flag}
