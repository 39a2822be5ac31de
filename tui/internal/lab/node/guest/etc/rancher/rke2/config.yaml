node-ip: 10.0.2.15
