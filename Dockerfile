FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]" \
    && useradd --system --uid 10001 --home-dir /data --no-create-home parlour \
    && install -d -o parlour -m 700 /data

USER parlour
WORKDIR /data
ENV PARLOUR_VOLUME=/data NUMBA_CACHE_DIR=/data/cache/numba MPLCONFIGDIR=/data/cache/matplotlib
VOLUME /data

ENTRYPOINT ["parlour"]
CMD ["run"]
