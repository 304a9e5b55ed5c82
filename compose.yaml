services:
  stormcrow:
    build: .
    env_file: .env
    environment:
      # Here as well as in the image, so that .env cannot undo them.
      STORMCROW_DATABASE: /data/stormcrow.db
      STORMCROW_START_GAP: "120"
    volumes:
      - data:/data
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
