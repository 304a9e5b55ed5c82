FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system stormcrow \
    && install -d -o stormcrow /data

USER stormcrow
WORKDIR /data
VOLUME /data
# Discord resets a token after 1,000 logins in a day. The gap holds a crash loop to 720.
ENV STORMCROW_DATABASE=/data/stormcrow.db STORMCROW_START_GAP=120
ENTRYPOINT ["stormcrow"]
CMD ["run"]
