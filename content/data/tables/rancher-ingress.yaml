# From this release the chart's ingress.includeDefaultExtraAnnotations is false, and ingress-nginx's long timeouts go with it.
short-timeouts: {from: 2.14.0}
