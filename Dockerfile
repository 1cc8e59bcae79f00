# One image for the pages, the workers and beat. docs/team-server.md says how to run it.
FROM python:3.11-slim-bookworm

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source

# A new volume takes its owner and its mode from this folder.
RUN useradd --uid 1000 --create-home suitelab && install -d -o suitelab -g suitelab -m 700 /data
USER 1000
WORKDIR /home/suitelab
ENV SUITELAB_DATA=/data PYTHONUNBUFFERED=1

EXPOSE 8000
CMD ["suitelab", "serve"]
