api-server: {type: text}
current-context: {type: cluster}
several-contexts: {type: flag}
through-rancher: {type: flag}
