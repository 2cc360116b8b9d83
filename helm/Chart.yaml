apiVersion: v2
name: wardroom
description: A self-hosted server where you run, watch and coordinate AI agents
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0"
