global:
  scrape_interval: 15s

scrape_configs:
  - job_name: plaza
    static_configs:
      - targets: ["plaza:8080"]
