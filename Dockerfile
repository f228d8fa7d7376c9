FROM python:3.11-slim-bookworm

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

RUN useradd --uid 1045 --home-dir /data golf && install -d -o golf -m 700 /data
USER golf
WORKDIR /data
VOLUME /data

# Without GOLF_URL, share links would carry the container's own address.
ENV GOLF_DATA_DIR=/data GOLF_URL=http://localhost:8000 PYTHONUNBUFFERED=1
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["golfsite", "serve", "--host", "0.0.0.0", "--port", "8000"]
