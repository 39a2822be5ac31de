# A stand-in for cert-manager's chart.
webhook: {image: {repository: jetstack/cert-manager-webhook}}
