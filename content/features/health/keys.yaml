only-namespace: {type: text}
